from app import ui

ui()
