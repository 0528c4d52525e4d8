"""Checks of Wi-Fi, on the kernel's simulated radios."""


def radios(shelf):
    """NetworkManager has three radios, there is no way out, and the machine obeys a restart."""
    pi = shelf.installed()
    pi.must("modprobe mac80211_hwsim radios=3")
    devices = "nmcli --get-values TYPE,STATE device"
    pi.until(lambda: pi.run(devices).output.split().count("wifi:disconnected") == 3, "the radios")
    assert pi.must("ip route") == ""

    pi.must("systemd-run --on-active=1 --timer-property=AccuracySec=1ms reboot")
    pi.wait_for_reboot()
    pi.wait_for_service()
    pi.must("systemd-run --on-active=1 --timer-property=AccuracySec=1ms poweroff")
    pi.wait_until_off()
