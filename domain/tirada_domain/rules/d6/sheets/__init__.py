"""What a character or a craft is made of, and the forms that edit them."""
