"""The geometry behind `Ground`: what a line crosses, and the way round it."""
