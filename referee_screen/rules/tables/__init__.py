"""Random tables and the bestiary: rolling on them, editing them and checking them."""
