"""Where everyone is: in named places, or on a grid."""
