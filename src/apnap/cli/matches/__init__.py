"""What `apnap sim` answers with: plain data, tables, CSV and a plot."""
