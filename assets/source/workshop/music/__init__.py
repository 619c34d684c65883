"""The music: a notation, instruments, a mixer, and one score for each track."""
