<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{{ identifier }}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{{ course.title[:200] }}</title>
      <item identifier="lessons" identifierref="site" isvisible="true">
        <title>{{ course.title[:200] }}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="site" type="webcontent" adlcp:scormtype="sco" href="{{ launch }}">
      {% for href in hrefs %}
      <file href="{{ href }}"/>
      {% endfor %}
    </resource>
  </resources>
</manifest>
