# The settings of Boules. Edit this file while you play.
turns: 15
radius: 50
