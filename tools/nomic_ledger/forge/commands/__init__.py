"""What the text of a comment or an issue asks for."""
