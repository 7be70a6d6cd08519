"""Score multiword expression identification as the PARSEME shared tasks do."""
