"""Reading what people really type. What is ambiguous is refused, naming the readings."""
