"""Parts of programs: steps, the terms that they make, and views, which gather terms that agree."""
