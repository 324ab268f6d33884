"""The colours, fonts, text, images and plane geometry that all drawing shares."""
