"""Runs encounters for clients: one queue each, with Socket.IO and HTTP as two doors to it."""
