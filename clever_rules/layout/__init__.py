"""What stands where on a sheet, as JSON-ready data for pictures and apps."""
