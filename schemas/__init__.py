"""What goes over the wire: requests, answers, problems and the export file."""
