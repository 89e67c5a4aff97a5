"""Tri-Stat's figures."""

import tablehand_data

POWERS = tablehand_data.table("tristat", "powers")
