"""The Model menu: building models from the user's texts, and switching models and topics."""
