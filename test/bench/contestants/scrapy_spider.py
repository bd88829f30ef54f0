# scrapy runspider scrapy_spider.py -a start_url=START_URL, with the settings in contestants.ts
import json
import logging
import re
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule

# Scrapy's own settings only hide log records. This saves it the time of making them.
logging.disable(logging.WARNING)


class Titles(CrawlSpider):
    name = "titles"

    def __init__(self, start_url):
        parts = urlsplit(start_url)
        on_site = "^" + re.escape(f"{parts.scheme}://{parts.netloc}/")
        self.start_url = start_url
        self.allowed_domains = [parts.hostname]
        self.rules = [Rule(LinkExtractor(allow=on_site), "parse_start_url", follow=True)]
        self.counts = {"items": 0, "titles": 0}
        super().__init__()

    async def start(self):
        # Unlike start_urls, this counts as seen, so the first page is fetched only once.
        yield Request(self.start_url)

    def parse_start_url(self, response):
        item = {"url": response.url, "title": response.css("title::text").get()}
        self.counts["items"] += 1
        self.counts["titles"] += bool(item["title"])
        yield item

    def closed(self, reason):
        print(json.dumps(self.counts))
