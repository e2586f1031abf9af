"""The map on screen: one component, used to edit a plan, to play a fight and to look on."""
