"""The compiled searches of `apnap solve`, in a game of two where nothing is hidden."""
