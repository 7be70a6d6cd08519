"""What one system gets wrong."""
