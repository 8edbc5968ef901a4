-- The count of duckdb.sql, from ./access.log as nginx writes it in JSON.
SET threads = 2;
WITH requests AS (
  SELECT DISTINCT remote_addr, time_local, split_part(request, ' ', 2) AS target, status, http_user_agent AS agent
  FROM read_json('access.log', format = 'newline_delimited',
    columns = {remote_addr: 'VARCHAR', time_local: 'VARCHAR', request: 'VARCHAR', status: 'VARCHAR',
               http_user_agent: 'VARCHAR'})
), agents AS (SELECT agent, count(*) AS n FROM requests GROUP BY agent)
SELECT regexp_extract(agent, 'Googlebot|GoogleOther|bingbot|GPTBot|OAI-SearchBot|ClaudeBot|PerplexityBot|Bytespider|meta-externalagent|Amazonbot|AhrefsBot|SemrushBot|YandexBot|Baiduspider|MJ12bot|CCBot') AS crawler,
       sum(n) AS requests
FROM agents GROUP BY crawler ORDER BY requests DESC;
