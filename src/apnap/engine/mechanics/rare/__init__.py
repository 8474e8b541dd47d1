"""Words that few cards use. They stay interpreted, to keep the build short."""
