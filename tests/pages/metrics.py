def figures(page):
    """The value of each metric on the page, without Markdown's escapes."""
    assert not page.exception
    return [metric.value.replace("\\", "") for metric in page.metric]
