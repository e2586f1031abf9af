"""What is put before the players: the print sheet, Cocofolia pieces and the map's drawing."""
