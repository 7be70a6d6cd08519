"""Results to text and back."""
