"""The check that an attack makes of each target."""

from tablehand.rules.tristat.targets import require_in_reach

require_unsheltered = require_in_reach
