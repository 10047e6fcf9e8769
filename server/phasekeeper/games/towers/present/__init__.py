"""Views, forms, and the questions that change nothing."""
