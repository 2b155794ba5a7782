"""The pages of a class: the way in, the pupil's, the teacher's and the room view."""
