"""Reading and writing people's files, and saying what is wrong with them."""
