"""Tables and pages in every format. Nothing here knows of MWEs."""
