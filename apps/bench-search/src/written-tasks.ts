/** One step of a task, and a pattern for the original names of the real tools that serve it. */
export type Step = readonly [text: string, tools: RegExp];

/** Tasks for the real tools, written and labelled by a model. Every fifth is in Chinese. */
export const WRITTEN_TASKS: readonly (readonly Step[])[] = [
  [
    ['find recent arXiv papers on speculative decoding', /^search_papers$/],
    ['draw a mind map of the main ideas', /mind_?map$/],
    ['save my conclusions to ~/notes/decoding.md', /^write_(file|note)$/],
  ],
  [
    [
      'look up what Nvidia shares cost right now',
      /current_stock_price|ticker_(info|data)|asset_price/,
    ],
    ['convert that amount from dollars to euros', /^exchange_rate$/],
    ['put the numbers in an Excel sheet', /^excel_write_to_sheet$/],
  ],
  [
    ['see which files I changed in the repository', /^git_(status|diff)/],
    ['make a branch called fix-login', /^git_(create_)?branch$/],
    ['check whether the npm package express has known vulnerabilities', /^npmVulnerabilities$/],
    ['show the logs of the api container', /^get-logs$/],
  ],
  [
    ['find an Airbnb in Lisbon for two adults next weekend', /^airbnb_search$/],
    ['tell me whether it will rain there', /^get_weather/],
  ],
  [
    ['查一下明天北京到上海的火车票', /^get-(interline-)?tickets$/],
    ['看看上海的天气怎么样', /^get_weather/],
    ['推荐几道晚饭吃的菜', /whatToEat|recommendMeals/],
  ],
  [
    ['open the pricing page in a browser', /_navigate$/],
    ['take a screenshot of it', /_screenshot$/],
    ['find out who registered the domain example.org', /^whois_domain$/],
  ],
  [
    ['get the transcript of this YouTube talk', /^get_transcript$/],
    ['create a PowerPoint presentation about it', /^(create|auto_generate)_presentation/],
    ['make a word cloud of the most frequent terms', /word_cloud/],
  ],
  [
    ['list the trending repositories on GitHub this week', /trending_repositories/],
    ['get the top stories from Hacker News', /^getStories$/],
    ['plot their languages as a pie chart', /pie_chart/],
    ['write it all up in a new Word document', /^create_document$/],
  ],
  [
    ['get driving directions from the airport to the hotel', /route_directions/],
    ['find somewhere to charge an electric car nearby', /ev_charging/],
    ['what time is it in Tokyo', /^(get_current|convert)_time$/],
  ],
  [
    ['获取今天的微博热搜', /weibo/],
    ['把各个话题的热度画成柱状图', /(bar|column)_chart/],
    ['把结果写入文件', /^write_file$/],
  ],
  [
    ['read the text of the quarterly report PDF', /^(read_pdf|document_reader)$/],
    ['calculate 17.5% of the total revenue', /^calculate$/],
  ],
  [
    ['search for clinical trials on melanoma that are recruiting', /^trial_searcher$/],
    ['get a Wikipedia summary of immunotherapy', /^(get_summary|summarize_article_for_query)$/],
    ['create a folder for the results', /^create_directory$/],
  ],
  [
    ['what is the price of Bitcoin', /crypto-price|asset_price/],
    ['get the latest BBC headlines', /bbc/],
    ['draw a line chart of the last month', /line_chart/],
    ['pick a random number from 1 to 10', /random_int$/],
  ],
  [
    ['find the newest version of jackson-databind on Maven', /latest_release|list_maven_versions/],
    ['replace the old version in the pom file', /^edit_(file|block|text_file_contents)$/],
    ['commit the change', /^git_commit$/],
  ],
  [
    ['根据我的出生时间算一下八字', /Bazi(Detail|From)/],
    ['查询人民币对日元的汇率', /^exchange_rate$/],
  ],
  [
    ['search the Met museum for paintings by Vermeer', /^search-museum-objects$/],
    ['add a picture to my Word document', /^add_picture$/],
    ['convert the document to PDF', /^(convert|docx)_to_pdf$/],
  ],
  [
    ['list the processes that are running', /^list_processes$/],
    ['kill the one that hangs', /^(kill_process|force_terminate)$/],
    ['deploy the stack with Docker Compose', /^deploy-compose$/],
  ],
  [
    ['work out the tempo of this song', /^(tempo|beat_track)$/],
    ['find an icon of a metronome', /^search_icons$/],
  ],
  [
    ["get today's LeetCode challenge", /daily-challenge/],
    ['start a new game of chess', /^new_game$/],
    ['check that my Mermaid diagram is valid', /validateMermaid/],
    ['list the pages in the sitemap of our site', /sitemap_(pages|tree)/],
  ],
  [
    ['看看知乎热榜上有什么', /zhihu/],
    ['用必应搜索相关的背景资料', /^bing_search$/],
    ['生成一张思维导图', /mind_?map$/],
  ],
  [
    ["show Apple's dividend history", /^get_dividends$/],
    ['see whether insiders have been selling', /insider_trades/],
    ['add a slide with the findings', /^add_slide/],
  ],
  [
    ['merge the three PDF files into one', /^pdf_merger$/],
    ['move the originals to the archive folder', /^move_file$/],
  ],
  [
    ['find schools near this address', /schools_nearby/],
    ['work out how long my commute would be', /analyze_commute|route_directions/],
    ['search data.gov for crime data sets', /^package_search$/],
  ],
  [
    ['fetch the documentation of the React Query library', /get-library-docs|resolve-library-id/],
    ['show examples of the shadcn dialog component', /^get_component_examples$/],
    ['check the bundle size of the zod package', /^npmSize$/],
    ['search our code for uses of useEffect', /^search_code$/],
  ],
  [
    ['查一下红烧肉的菜谱', /Recipe/],
    ['搜索游戏王卡牌青眼白龙', /^search_cards$/],
    ['获取豆瓣的热门电影榜单', /douban/],
  ],
];
