<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>{{ course.base_url }}</loc></url>
{% for lesson in lessons %}
<url><loc>{{ course.base_url }}{{ lesson.href }}</loc></url>
{% endfor %}
</urlset>
