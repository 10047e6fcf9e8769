"""A spreadsheet as a pack: CSV and .xlsx, read and written."""
