# The settings of Boules. Save this file while you play.
turns: 6
radius: 70
