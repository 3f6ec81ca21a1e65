"""What a picture shows before any text is recognised: its tilt, rulings, shading and boxes of text."""
