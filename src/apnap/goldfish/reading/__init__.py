"""What the search may assume, as read off the cards and the conditions before any game."""
