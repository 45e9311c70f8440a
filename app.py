"""The app as `streamlit run` finds it."""

import streamlit as st

from representer.hosts.streamlit import reruns, server

app = st.App(reruns.script, routes=server.routes(), lifespan=server.lifespan)
