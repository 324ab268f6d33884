"""Floor plans of structures: their shapes, how they are made, and what somebody may see of one."""
