"""The app as a Streamlit server."""
