"""Which pictures go with a fight."""

GM_ADDRESS = "/pictures/"
