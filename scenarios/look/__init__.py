"""The look of pages, seats and print: machines that keep watch in an endless winter."""
