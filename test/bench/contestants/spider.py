import json
import logging
import os

from scrapy import Request
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule

task = json.loads(os.environ["TASK"])
queries = task.get("queries")

# Scrapy's own settings only hide log records. This saves it the time of making them.
logging.disable(logging.WARNING)


def values_in(response):
    for query in queries["page"]:
        yield from response.css(query).getall()
    for row in response.css(queries["rows"]):
        for query in queries["row"]:
            yield row.css(query).get()


class Titles(CrawlSpider):
    name = "titles"
    rules = [Rule(LinkExtractor(allow=task["allow"]), "parse_start_url", follow=True)]
    counts = {"items": 0, "values": 0}
    custom_settings = {
        "CONCURRENT_REQUESTS": task["slots"],
        "CONCURRENT_REQUESTS_PER_DOMAIN": task["slots"],
        "DOWNLOAD_DELAY": task["delay"] / 1000,
        "RANDOMIZE_DOWNLOAD_DELAY": False,
        # Each of these costs time, and the job needs none of them.
        "COOKIES_ENABLED": False,
        "DOWNLOADER_STATS": False,
        "HTTPPROXY_ENABLED": False,
        "MEMUSAGE_ENABLED": False,
        "METAREFRESH_ENABLED": False,
        "REFERER_ENABLED": False,
        "ROBOTSTXT_OBEY": False,
        "TELNETCONSOLE_ENABLED": False,
        "WARN_ON_GENERATOR_RETURN_VALUE": False,
    }
    if len(task["startUrls"]) == 1:
        # The default queue balances hosts, which costs time.
        custom_settings["SCHEDULER_PRIORITY_QUEUE"] = "scrapy.pqueues.ScrapyPriorityQueue"

    async def start(self):
        # Unlike start_urls, these count as seen, so a first page is fetched only once.
        for url in task["startUrls"]:
            yield Request(url)

    def parse_start_url(self, response):
        values = [response.css("title::text").get(), *(values_in(response) if queries else [])]
        self.counts["items"] += 1
        self.counts["values"] += sum(map(bool, values))
        yield {"url": response.url, "values": values}

    def closed(self, reason):
        print(json.dumps(self.counts))
