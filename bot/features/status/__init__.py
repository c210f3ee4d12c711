"""The card on demand, and the GM's menu."""
