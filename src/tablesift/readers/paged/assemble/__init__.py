"""From the fragments of single pages to whole tables with their surroundings."""
