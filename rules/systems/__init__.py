"""One module for each way of deciding who goes next."""
