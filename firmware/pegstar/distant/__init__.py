"""The link to boards in other places. Importing this loads neither MQTT nor cryptography."""

from pegstar.distant.switch import LinkSwitch

__all__ = ["LinkSwitch"]
