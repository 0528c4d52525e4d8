"""CCP, the text protocol of the engines' rating list CCERL, from both of its ends.

The protocol and the rules are those that jphilleo/jumpstar-chinese-checkers-engine describes in
docs/benchmark/CCP_PROTOCOL.md and CCERL-2P10-v2.md.
"""
