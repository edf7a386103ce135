"""The `scripts:` key of config.yaml. Its parser is imported only if the key is present."""

from aoc_hooks.workspace.config import ConfigKey
lazy from aoc_hooks.extensions.scripts import entries

SCRIPTS_KEY: ConfigKey[list[entries.ScriptEntry]] = ConfigKey(
    "scripts", lambda node: entries.parse_entries(node), []
)
