"""Pure edits of a scenario. Each returns a new one."""
