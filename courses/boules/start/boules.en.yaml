# The settings of Boules. Save this file while you play.
turns: 15
radius: 50
