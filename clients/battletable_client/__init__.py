"""The client library behind the terminal client and the bots: connect, join, resume.

It is internal: its names may change in any release.
"""
