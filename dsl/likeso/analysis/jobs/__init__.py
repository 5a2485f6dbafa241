"""The slow work: a `Job` in, a `Report` out. In the editor, it is done by a worker process."""
