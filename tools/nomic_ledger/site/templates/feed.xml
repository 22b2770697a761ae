<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ id }}</id>
  <title type="text">{{ site.name }}</title>
  <updated>{{ items[0].at }}</updated>
  <author><name>{{ site.name }}</name></author>
  <link href="{{ site.url or './' }}"/>
  <link rel="self" href="{{ site.url }}feed.xml"/>
{% for item in items %}
  <entry>
    <id>{{ item.id }}</id>
    <title type="text">{{ item.title }}</title>
    <updated>{{ item.at }}</updated>
    <link href="{{ site.url }}{{ item.url }}"/>
    <summary type="text">{{ item.summary }}</summary>
  </entry>
{% endfor %}
</feed>
