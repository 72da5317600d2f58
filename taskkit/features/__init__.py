"""Feature columns, and the CRF++ templates that choose among them."""
