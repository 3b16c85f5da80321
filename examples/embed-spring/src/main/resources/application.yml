gearloop:
  home: ./gearloop-home
  plugin-folders: [./plugins]
  settings:
    memory:
      archive-after-days: 365
spring:
  ai:
    openai:
      api-key: ${OPENAI_API_KEY}
management:
  endpoints:
    web:
      exposure:
        include: health, metrics
