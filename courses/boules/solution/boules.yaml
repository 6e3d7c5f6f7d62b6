# The settings of Boules. Edit this file while you play.
turns: 6
radius: 70
